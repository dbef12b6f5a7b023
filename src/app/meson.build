starters = {
  'starter': [
    '.gitignore',
    '.luarc.json',
    '.vscode/settings.json',
    'README.md',
    'meson.build',
    'scenes/main.json',
    'src/hop.cpp',
    'src/hop.hpp',
    'src/main.cpp',
    'tests/hop_test.cpp',
  ],
  'starter_lua': [
    '.luarc.json',
    '.vscode/settings.json',
    'README.md',
    'scenes/main.json',
    'scripts/hop.lua',
    'tests/hop_test.json',
    'tests/hop_test.lua',
  ],
}
starter_files = {}
foreach starter, names : starters
  entries = []
  foreach name : names
    text = import('fs').read(meson.project_source_root() / 'samples' / starter / name)
    entries += 'StarterFile{"' + name + '", R"file(' + text + ')file"},'
  endforeach
  starter_files += {starter.to_upper(): '\n'.join(entries)}
endforeach
configure_file(input: 'starter_files.h.in', output: 'starter_files.h', configuration: starter_files)

# The command reaches a headset through an interface, and does not link its library.
xr_headers_only = declare_dependency(include_directories: xr_headers)

app_lib = shared_library(
  'troupe-app',
  'command/command_line.cpp',
  'command/entry.cpp',
  'command/installation.cpp',
  'outputs/chrome_trace.cpp',
  'outputs/outputs.cpp',
  'outputs/wav.cpp',
  'running/first_clip.cpp',
  'running/frame_loop.cpp',
  'running/sharing.cpp',
  'running/watch.cpp',
  'running/xr_driver.cpp',
  'verbs/bake.cpp',
  'verbs/baked_folder.cpp',
  'verbs/baked_fonts.cpp',
  'verbs/check.cpp',
  'verbs/describe.cpp',
  'verbs/edit.cpp',
  'verbs/new.cpp',
  'verbs/run.cpp',
  has_platform ? ['running/display.cpp', 'outputs/png.cpp'] : 'running/display_none.cpp',
  dependencies: [
    boost,
    cli11,
    xxhash,
    fmt,
    scene_internal,
    text_internal,
    xr_headers_only,
    has_platform ? [stb, platform_internal] : [],
  ],
  kwargs: installed_library,
)

# The linter takes its flags from here.
static_library(
  'no-display',
  'running/display_none.cpp',
  dependencies: [scene_internal, xr_headers_only],
  build_by_default: false,
)

app_dep = declare_dependency(link_with: app_lib, dependencies: [core_dep, scene_dep])
