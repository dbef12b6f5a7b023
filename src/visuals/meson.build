visuals_lib = shared_library(
  'troupe-visuals',
  'batcher.cpp',
  'bounds.cpp',
  'draw_list.cpp',
  'framing_camera.cpp',
  'primitives.cpp',
  dependencies: [fmt, glm],
  include_directories: [public_headers, private_headers],
)

visuals_dep = declare_dependency(
  link_with: visuals_lib,
  dependencies: [glm],
  include_directories: public_headers,
)
