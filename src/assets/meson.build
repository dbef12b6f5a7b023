assets_headers = include_directories('include')

assets_lib = shared_library(
  'troupe-assets',
  'assets.cpp',
  'bake_cache.cpp',
  'baked_file.cpp',
  'baked_model.cpp',
  'files.cpp',
  'fingerprint.cpp',
  'load_model.cpp',
  'model_checks.cpp',
  'model_store.cpp',
  'module_assets.cpp',
  'progress_line.cpp',
  dependencies: [xxhash, fmt, scene_internal],
  include_directories: assets_headers,
  kwargs: installed_library,
)

assets_dep = declare_dependency(link_with: assets_lib, dependencies: scene_dep)
assets_internal = declare_dependency(
  dependencies: [assets_dep, scene_internal],
  include_directories: assets_headers,
)
