if not has_physics
  subdir_done()
endif

test(
  'physics',
  executable(
    'physics-test',
    'bad_values_test.cpp',
    'character_test.cpp',
    'contacts_test.cpp',
    'hierarchy_test.cpp',
    'joints_test.cpp',
    'motion_test.cpp',
    'player_test.cpp',
    'queries_test.cpp',
    'replay_test.cpp',
    dependencies: [physics_dep, play],
    override_options: suite_options,
  ),
  timeout: 120,
)
