test(
  'input',
  executable(
    'input-test',
    'input_test.cpp',
    dependencies: [input_behaviours_dep, suite],
    override_options: suite_options,
  ),
)
