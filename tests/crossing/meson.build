test(
  'crossing',
  executable(
    'crossing-test',
    '../support/examples.cpp',
    'crossing_test.cpp',
    'sharing.cpp',
    'sketch.cpp',
    'ways.cpp',
    cpp_args: '-DSCENES="@0@"'.format(meson.project_source_root() / 'scenes'),
    dependencies: [app_dep, fmt, stock_dep, suite],
    override_options: suite_options,
  ),
  depends: [animation_driver, graphics_driver, importer, module_names] + own_modules,
  timeout: 600,
)
