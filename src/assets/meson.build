assets_headers = include_directories('include')

# The visuals check a program's own models by the same rules, and do not link the assets.
model_checks_dep = declare_dependency(
  link_with: static_library(
    'model-checks',
    'model_checks.cpp',
    dependencies: core_dep,
    include_directories: assets_headers,
    kwargs: hidden_symbols,
  ),
  include_directories: assets_headers,
)

assets_lib = shared_library(
  'troupe-assets',
  'assets.cpp',
  'bake_cache.cpp',
  'baked_file.cpp',
  'baked_model.cpp',
  'files.cpp',
  'fingerprint.cpp',
  'load_model.cpp',
  'model_store.cpp',
  'module_assets.cpp',
  'packed_textures.cpp',
  'picture_file.cpp',
  'progress_line.cpp',
  dependencies: [xxhash, fmt, stb, threads, webp, model_checks_dep, scene_internal],
  include_directories: assets_headers,
  kwargs: installed_library,
)

assets_dep = declare_dependency(link_with: assets_lib, dependencies: scene_dep)
assets_internal = declare_dependency(
  dependencies: [assets_dep, scene_internal],
  include_directories: assets_headers,
)
