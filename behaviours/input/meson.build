input_behaviours_lib = shared_library(
  'troupe-input-behaviours',
  'fly_controls.cpp',
  'input.cpp',
  'input_source.cpp',
  'walk_controls.cpp',
  dependencies: [scene_dep, spatial_behaviours_dep],
  kwargs: installed_library,
)

input_behaviours_dep = declare_dependency(
  link_with: input_behaviours_lib,
  dependencies: spatial_behaviours_dep,
)
