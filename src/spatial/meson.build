# Highway includes this source once for each instruction set, so it is compiled alone.
spatial_kernel = static_library(
  'kernel',
  'kernel.cpp',
  dependencies: [core_internal, highway],
  kwargs: hidden_symbols,
)

spatial_lib = shared_library(
  'troupe-spatial',
  'appearance_source.cpp',
  'feeds.cpp',
  'keep_world.cpp',
  'motion.cpp',
  'parallel_sweep.cpp',
  'point_grid.cpp',
  'proximity.cpp',
  'proximity_index.cpp',
  'rays.cpp',
  'scales.cpp',
  'space.cpp',
  'spaces.cpp',
  'spatial.cpp',
  'transform_node.cpp',
  'transforms.cpp',
  dependencies: [core_internal, fmt, highway],
  link_whole: spatial_kernel,
  kwargs: installed_library,
)

spatial_dep = declare_dependency(link_with: spatial_lib, dependencies: core_dep)
