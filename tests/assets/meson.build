test(
  'assets',
  executable(
    'assets-test',
    'baked_model_test.cpp',
    dependencies: [suite, assets_dep],
    override_options: suite_options,
  ),
)
