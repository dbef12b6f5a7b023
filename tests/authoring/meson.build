test(
  'authoring',
  executable(
    'authoring-test',
    'bindings_test.cpp',
    'check_test.cpp',
    'proximity_test.cpp',
    'recording_test.cpp',
    'region_test.cpp',
    'saves_test.cpp',
    'trace_test.cpp',
    'world_control_test.cpp',
    dependencies: play,
    override_options: suite_options,
  ),
  timeout: 120,
)
