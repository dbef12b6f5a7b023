test(
  'interaction',
  executable(
    'interaction-test',
    'grabbing_test.cpp',
    'hands_test.cpp',
    'mechanisms_test.cpp',
    'moving_test.cpp',
    'pointing_test.cpp',
    dependencies: play,
    override_options: suite_options,
  ),
)
