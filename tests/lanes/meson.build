test(
  'lanes',
  executable(
    'lanes-test',
    'company.cpp',
    'messages_test.cpp',
    'parallel_stages_test.cpp',
    'parallel_update_test.cpp',
    'random_world.cpp',
    'reading_test.cpp',
    'scenes_test.cpp',
    'spawn_many_test.cpp',
    'threads_test.cpp',
    cpp_args: '-DSCENES="@0@"'.format(meson.project_source_root() / 'scenes'),
    dependencies: play,
    override_options: suite_options,
  ),
  timeout: 300,
)
