test(
  'logic',
  executable(
    'logic-test',
    'logic_test.cpp',
    'pause_test.cpp',
    dependencies: play,
    override_options: suite_options,
  ),
)
