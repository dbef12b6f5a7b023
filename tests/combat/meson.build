test(
  'combat',
  executable('combat-test', 'combat_test.cpp', dependencies: play, override_options: suite_options),
)
