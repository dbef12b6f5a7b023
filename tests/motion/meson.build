test(
  'motion',
  executable(
    'motion-test',
    'flock_test.cpp',
    'motion_test.cpp',
    dependencies: play,
    override_options: suite_options,
  ),
)
