if not has_import
  subdir_done()
endif

test(
  'models',
  executable(
    'models-test',
    'assets_test.cpp',
    'model_test.cpp',
    dependencies: [stock_dep, suite],
    override_options: suite_options,
  ),
  depends: [importer, graphics_driver],
  timeout: 300,
)
