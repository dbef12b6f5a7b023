test(
  'live',
  executable(
    'live-test',
    'edits_test.cpp',
    'files_test.cpp',
    'random_test.cpp',
    dependencies: [play, nlohmann_json],
    cpp_args: has_import ? ['-DTROUPE_IMPORTS'] : [],
    override_options: suite_options,
  ),
  depends: has_import ? [importer, graphics_driver] : [],
  timeout: 300,
)
