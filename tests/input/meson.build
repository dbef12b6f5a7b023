test(
  'input',
  executable(
    'input-test',
    'controls_test.cpp',
    'input_test.cpp',
    dependencies: [input_behaviours_dep, scene_dep, suite],
    override_options: suite_options,
  ),
)
