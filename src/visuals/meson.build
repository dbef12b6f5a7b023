visuals_headers = include_directories('include')

visuals_lib = shared_library(
  'troupe-visuals',
  'batcher.cpp',
  'bounds.cpp',
  'draw_list.cpp',
  'draw_particles.cpp',
  'drawable.cpp',
  'frame_poses.cpp',
  'framing_camera.cpp',
  'materials.cpp',
  'primitives.cpp',
  'sign_bounds.cpp',
  'visual_world.cpp',
  'visuals.cpp',
  dependencies: [base_internal, core_dep, fmt, model_checks_dep, spatial_dep],
  include_directories: visuals_headers,
  kwargs: installed_library,
)

visuals_dep = declare_dependency(link_with: visuals_lib, dependencies: [core_dep, spatial_dep])
visuals_internal = declare_dependency(
  dependencies: [visuals_dep, base_internal],
  include_directories: visuals_headers,
)
