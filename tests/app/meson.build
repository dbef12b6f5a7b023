command_arguments = [
  '-DCOMMAND_FOLDER="@0@"'.format(meson.project_build_root()),
  '-DSHOWCASE="@0@"'.format(meson.project_source_root() / 'scenes/showcase.json'),
]
terminal_dependencies = [nlohmann_json, fmt, suite]
terminal = declare_dependency(
  link_with: static_library(
    'terminal',
    'terminal.cpp',
    cpp_args: command_arguments,
    dependencies: terminal_dependencies,
    override_options: suite_options,
  ),
  compile_args: command_arguments,
  dependencies: terminal_dependencies,
)

test(
  'command',
  executable(
    'command-test',
    'command_test.cpp',
    dependencies: terminal,
    override_options: suite_options,
  ),
  depends: troupe_command,
  timeout: 120,
)

test(
  'xr flag',
  executable(
    'xr-flag-test',
    'xr_test.cpp',
    cpp_args: '-DHAS_OPENXR=@0@'.format(has_openxr),
    dependencies: terminal,
    override_options: suite_options,
  ),
  depends: [troupe_command, has_openxr ? openxr_module : []],
  timeout: 120,
)

if has_renderer and has_import
  quit_module = shared_module(
    'quit',
    'quit_module.cpp',
    name_prefix: '',
    dependencies: input_behaviours_dep,
    override_options: suite_options,
  )
  test(
    'picture',
    with_display,
    args: executable(
      'picture-test',
      'picture_test.cpp',
      cpp_args: '-DQUIT_MODULE_FOLDER="@0@"'.format(meson.current_build_dir()),
      dependencies: [stb, terminal],
      override_options: suite_options,
    ),
    depends: [graphics_driver, importer, quit_module, renderer_module, troupe_command],
    timeout: 300,
  )
endif
