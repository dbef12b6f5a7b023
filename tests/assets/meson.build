test(
  'assets',
  executable(
    'assets-test',
    'baked_model_test.cpp',
    'format_1_test.cpp',
    cpp_args: '-DFORMAT_1="@0@"'.format(meson.current_source_dir() / 'format_1.baked'),
    dependencies: [suite, assets_dep],
    override_options: suite_options,
  ),
)
