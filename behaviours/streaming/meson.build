streaming_behaviours_lib = shared_library(
  'troupe-streaming-behaviours',
  'region.cpp',
  'regions.cpp',
  dependencies: [scene_dep, spatial_behaviours_dep],
  kwargs: installed_library,
)

streaming_behaviours_dep = declare_dependency(
  link_with: streaming_behaviours_lib,
  dependencies: [scene_dep, spatial_behaviours_dep],
)
