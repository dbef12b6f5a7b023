motion_behaviours_lib = shared_library(
  'troupe-motion-behaviours',
  'flock.cpp',
  'follow.cpp',
  'radar.cpp',
  dependencies: spatial_behaviours_dep,
  kwargs: installed_library,
)

motion_behaviours_dep = declare_dependency(
  link_with: motion_behaviours_lib,
  dependencies: spatial_behaviours_dep,
)
