if not has_import
  subdir_done()
endif

test_drivers = []
foreach name : ['puppet_driver', 'stale_driver']
  test_drivers += shared_module(
    name,
    name + '.cpp',
    name_prefix: '',
    dependencies: import_dep,
    override_options: suite_options,
  )
endforeach

test(
  'import',
  executable(
    'import-test',
    'cache_test.cpp',
    'collada_test.cpp',
    'drawing.cpp',
    'formats_test.cpp',
    'gltf_compression_test.cpp',
    'gltf_materials_test.cpp',
    'gltf_test.cpp',
    'graphics_test.cpp',
    'importer_test.cpp',
    'joints_test.cpp',
    'levels_test.cpp',
    'lines_test.cpp',
    'node_tree_test.cpp',
    'progress_test.cpp',
    'workshop.cpp',
    cpp_args: '-DCASES="@0@"'.format(meson.current_source_dir() / 'cases'),
    dependencies: [suite, import_dep, meshoptimizer, nlohmann_json],
    override_options: suite_options,
  ),
  depends: [importer, animation_driver, graphics_driver, test_drivers],
  timeout: 300,
)
