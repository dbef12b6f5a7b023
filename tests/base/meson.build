test(
  'base',
  executable(
    'base-test',
    'bytes_test.cpp',
    'child_process_test.cpp',
    'files_test.cpp',
    dependencies: [base_internal, suite, threads],
    override_options: suite_options,
  ),
)
