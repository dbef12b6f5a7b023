if not has_net
  subdir_done()
endif

test(
  'net',
  executable(
    'net-test',
    'replication_test.cpp',
    dependencies: [net_dep, play],
    override_options: suite_options,
  ),
  timeout: 300,
)
