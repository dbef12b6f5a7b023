if not has_script
  subdir_done()
endif

test(
  'script',
  executable(
    'script-test',
    'api_test.cpp',
    'declarations_test.cpp',
    'determinism_test.cpp',
    'editor_test.cpp',
    'errors_test.cpp',
    'expressions_test.cpp',
    'include_test.cpp',
    'lanes_test.cpp',
    'levels_test.cpp',
    'live_test.cpp',
    'procedure_test.cpp',
    'sandbox_test.cpp',
    has_net ? 'shared_test.cpp' : [],
    cpp_args: '-DROOT="@0@"'.format(meson.project_source_root()),
    dependencies: [editor_model_dep, lua, play, script_dep, has_net ? net_dep : []],
    override_options: suite_options,
  ),
  timeout: 300,
)
