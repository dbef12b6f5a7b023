spatial_lib = shared_library(
  'troupe-spatial',
  'drawn_poses.cpp',
  'keep_world.cpp',
  'kernel.cpp',
  'look.cpp',
  'motion.cpp',
  'placement.cpp',
  'point_grid.cpp',
  'propagation.cpp',
  'proximity.cpp',
  'proximity_index.cpp',
  'rays.cpp',
  'space.cpp',
  'spaces.cpp',
  'spatial.cpp',
  'transforms.cpp',
  dependencies: [core_dep, dependency('libhwy'), fmt],
  include_directories: private_headers,
  kwargs: installed_library,
)

spatial_dep = declare_dependency(link_with: spatial_lib, dependencies: core_dep)
