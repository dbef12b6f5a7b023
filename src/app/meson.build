starter_files = []
foreach name : [
  '.gitignore',
  '.vscode/settings.json',
  'README.md',
  'meson.build',
  'scenes/main.json',
  'src/hop.cpp',
  'src/hop.hpp',
  'src/main.cpp',
  'tests/hop_test.cpp',
]
  text = import('fs').read(meson.project_source_root() / 'samples/starter' / name)
  starter_files += 'StarterFile{"' + name + '", R"file(' + text + ')file"},'
endforeach
configure_file(
  input: 'starter_files.h.in',
  output: 'starter_files.h',
  configuration: {'FILES': '\n'.join(starter_files)},
)

app_lib = shared_library(
  'troupe-app',
  'bake_verb.cpp',
  'baked_folder.cpp',
  'check_verb.cpp',
  'chrome_trace.cpp',
  'command_line.cpp',
  'describing_verbs.cpp',
  'edit_verb.cpp',
  'first_clip.cpp',
  'frame_loop.cpp',
  'installation.cpp',
  'new_verb.cpp',
  'outputs.cpp',
  'run.cpp',
  'run_verb.cpp',
  'sharing.cpp',
  'watch.cpp',
  'xr_driver.cpp',
  has_platform ? ['display.cpp', 'png.cpp'] : 'display_none.cpp',
  include_directories: private_headers,
  dependencies: [
    core_dep,
    boost,
    cli11,
    xxhash,
    fmt,
    scene_dep,
    has_platform ? [stb, platform_dep] : [],
  ],
  kwargs: installed_library,
)

# The linter takes its flags from here.
static_library(
  'no-display',
  'display_none.cpp',
  dependencies: scene_dep,
  include_directories: private_headers,
  build_by_default: false,
)

app_dep = declare_dependency(link_with: app_lib, dependencies: [core_dep, scene_dep])
