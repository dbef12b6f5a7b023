test(
  'editor',
  executable(
    'editor-test',
    'arranging_test.cpp',
    'large_scene_test.cpp',
    'panels_test.cpp',
    'play_test.cpp',
    'session_test.cpp',
    'time_travel_test.cpp',
    'view_test.cpp',
    'workspace_test.cpp',
    dependencies: [editor_model_dep, play],
    override_options: suite_options,
  ),
  timeout: 120,
)

if has_navigation and has_physics and has_script and has_ui
  test(
    'editor with modules',
    executable(
      'editor-modules-test',
      'modules_test.cpp',
      dependencies: [editor_model_dep, navigation_dep, physics_dep, play, script_dep, ui_dep],
      override_options: suite_options,
    ),
    timeout: 120,
  )
endif

if has_editor
  own_program = executable(
    'own-program',
    'own_program.cpp',
    dependencies: [app_dep, stock_dep],
    override_options: suite_options,
  )
  foreach name, script : {
    'editor window': 'window_test.py',
    'editor panels': 'panels_window_test.py',
    'editor at work': 'work_window_test.py',
  }
    test(
      name,
      with_display,
      args: [python.full_path(), python_suite, files(script)],
      env: {
        'PYTHONPATH': meson.project_source_root() / 'tests/product',
        'TROUPE_BUILD': meson.project_build_root(),
      },
      depends: [editor_module, own_program, troupe_command] + own_modules,
      timeout: 900,
    )
  endforeach
endif
