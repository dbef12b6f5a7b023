test(
  'grid',
  executable('grid-test', 'grid_test.cpp', dependencies: play, override_options: suite_options),
)
