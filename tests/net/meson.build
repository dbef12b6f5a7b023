if not has_net
  subdir_done()
endif

test(
  'net',
  executable(
    'net-test',
    'guards_test.cpp',
    'replication_test.cpp',
    'wires_test.cpp',
    dependencies: [enet, net_dep, play],
    override_options: suite_options,
  ),
  timeout: 300,
)
