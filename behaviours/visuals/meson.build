visuals_behaviours_lib = shared_library(
  'troupe-visuals-behaviours',
  'camera.cpp',
  'catalog.cpp',
  'fog.cpp',
  'gauge.cpp',
  'grid.cpp',
  'highlight.cpp',
  'label.cpp',
  'light.cpp',
  'material.cpp',
  'shader_file.cpp',
  'sky.cpp',
  'snap_to_grid.cpp',
  'text.cpp',
  'visual.cpp',
  dependencies: [assets_dep, fmt, spatial_behaviours_dep, text_dep, visuals_dep],
  kwargs: installed_library,
)

visuals_behaviours_dep = declare_dependency(
  link_with: visuals_behaviours_lib,
  dependencies: [assets_dep, spatial_behaviours_dep, text_dep, visuals_dep],
)
