if not has_net
  subdir_done()
endif

test(
  'net',
  executable(
    'net-test',
    'guards_test.cpp',
    'menu_test.cpp',
    'mirroring_test.cpp',
    'playing_test.cpp',
    'replication_test.cpp',
    'secrecy_test.cpp',
    'voice_test.cpp',
    'wires_test.cpp',
    dependencies: [enet, net_dep, play],
    override_options: suite_options,
  ),
  timeout: 300,
)
