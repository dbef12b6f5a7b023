test(
  'xr',
  executable(
    'xr-test',
    'controls_test.cpp',
    'desk_test.cpp',
    'poses_test.cpp',
    'settings_test.cpp',
    dependencies: play,
    override_options: suite_options,
  ),
)
