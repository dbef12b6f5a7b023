assets_lib = shared_library(
  'troupe-assets',
  'bake_cache.cpp',
  'baked_model.cpp',
  'child_process_posix.cpp',
  'files.cpp',
  'fingerprint.cpp',
  'load_model.cpp',
  dependencies: [dependency('libxxhash'), fmt, glm, threads],
  include_directories: [public_headers, private_headers],
)

assets_dep = declare_dependency(
  link_with: assets_lib,
  dependencies: glm,
  include_directories: public_headers,
)
