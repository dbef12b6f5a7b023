test(
  'assets',
  executable(
    'assets-test',
    'baked_model_test.cpp',
    'formats_test.cpp',
    cpp_args: '-DFORMATS="@0@"'.format(meson.current_source_dir()),
    dependencies: [suite, assets_dep],
    override_options: suite_options,
  ),
)
