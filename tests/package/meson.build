test(
  'package',
  find_program('with-module'),
  args: [
    meson.project_build_root(),
    files('lighthouse.cpp'),
    executable(
      'package-test',
      'package_test.cpp',
      dependencies: [scene_dep, stock_dep, suite],
      override_options: suite_options,
    ),
  ],
  depends: user_libraries,
  timeout: 120,
)

# The linter takes its flags from here.
static_library('lighthouse', 'lighthouse.cpp', dependencies: stock_dep, build_by_default: false)
