test(
  'text',
  executable(
    'text-test',
    'fonts_test.cpp',
    'translation_test.cpp',
    'typesetting_test.cpp',
    dependencies: [play, text_internal],
    override_options: suite_options,
  ),
  timeout: 300,
)
