spatial_behaviours_lib = shared_library(
  'troupe-spatial-behaviours',
  'hierarchy.cpp',
  'spin.cpp',
  'style.cpp',
  'visibility.cpp',
  dependencies: spatial_dep,
  kwargs: installed_library,
)

spatial_behaviours_dep = declare_dependency(
  link_with: spatial_behaviours_lib,
  dependencies: spatial_dep,
)
