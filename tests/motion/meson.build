test(
  'motion',
  executable('motion-test', 'motion_test.cpp', dependencies: play, override_options: suite_options),
)
