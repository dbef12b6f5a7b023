test(
  'document',
  executable(
    'document-test',
    'edits_test.cpp',
    'files_test.cpp',
    'random_edits_test.cpp',
    'references_test.cpp',
    dependencies: [document_dep, play],
    override_options: suite_options,
  ),
  timeout: 120,
)
