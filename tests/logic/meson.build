test(
  'logic',
  executable('logic-test', 'logic_test.cpp', dependencies: play, override_options: suite_options),
)
