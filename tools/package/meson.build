# How other projects get Troupe: each part through pkg-config, CMake and a meson subproject.
fs = import('fs')
pkgconfig = import('pkgconfig')

# Each part has a name, a description, its libraries and the parts that it needs. Lowest first.
parts = [
  ['core', 'Actors, behaviours, messages and the step', [core_lib, base_lib], []],
  ['scene', 'Scenes, saves and recordings', [scene_lib], ['core']],
  ['spatial', 'Transforms, inherited values and proximity', [spatial_lib], ['core']],
  ['assets', 'Models and pictures', [assets_lib], ['scene']],
  ['visuals', 'Draw lists, with no GL', [visuals_lib], ['spatial']],
  ['text', 'Fonts and typesetting', [text_lib], ['core']],
  ['xr', 'The head, the hands and the simulator', [xr_lib], ['core']],
  ['stock', 'The stock behaviours', [stock_lib] + stock_family_libs, ['assets', 'text', 'visuals', 'xr']],
  ['app', 'troupe::run', [app_lib], ['scene']],
  ['troupe', 'A framework for interactive 3D and XR worlds', [], ['app', 'stock']],
]
if has_platform
  parts += [['platform', 'Windows, input devices and GL contexts', [platform_lib], []]]
endif
if has_renderer
  parts += [['renderer', 'The OpenGL renderer', [renderer_lib], ['platform', 'text', 'visuals']]]
endif
if has_physics
  parts += [['physics', 'Shapes, bodies and joints', [physics_lib], ['troupe']]]
endif
if has_net
  parts += [['net', 'Shared worlds', [net_lib], ['troupe']]]
endif
if has_script
  parts += [['script', 'Lua scripts and expressions', [script_lib], ['troupe']]]
endif
if has_audio
  parts += [['audio', 'Sound', [audio_lib], ['troupe']]]
endif
if has_particles
  parts += [['particles', 'Particles', [particles_lib], ['troupe']]]
endif
if has_navigation
  parts += [['navigation', 'Navigation meshes and agents', [navigation_lib], ['troupe']]]
endif
if has_ui
  parts += [['ui', 'Panels and controls', [ui_lib], ['troupe']]]
endif

user_arguments = ['-ffp-contract=off']
user_libraries = []
packages = {}
cmake_parts = []

foreach part : parts
  name = part[0]
  package = name == 'troupe' ? name : 'troupe-' + name
  packages += {name: package}
  user_libraries += part[2]

  needs = []
  foreach need : part[3]
    needs += packages[need]
  endforeach

  # The libraries are given as text. As targets they would show users the private headers.
  names = []
  flags = []
  folders = []
  foreach library : part[2]
    names += library.name()
    flags += '-l' + library.name()
    folders += '-L@0@ -Wl,-rpath,@0@'.format(fs.parent(library.full_path()).replace(' ', '\\ '))
  endforeach
  is_platform = name == 'platform'
  headers = is_platform ? ['-I${headers}', '-I${gl_headers}'] : ['-I${headers}']
  pkgconfig.generate(
    name: package,
    description: part[1],
    requires: needs.length() > 0 ? needs : glm,
    libraries: ['${folders}'] + flags,
    extra_cflags: needs.length() > 0 ? [] : ['-std=c++20'] + user_arguments + headers,
    unescaped_variables: {
      'folders': '-L${libdir} -Wl,-rpath,${libdir}',
      'headers': '${includedir}',
      'gl_headers': '${includedir}/troupe/platform/detail',
    },
    uninstalled_variables: {
      'headers': meson.project_source_root() / 'include',
      'gl_headers': meson.project_build_root() / 'src/platform',
    },
    unescaped_uninstalled_variables: {'folders': ' '.join(folders + ['-L${libdir}'])},
  )

  cmake_parts += '_troupe_part(@0@ "@1@" "@2@")'.format(name, ';'.join(names), ';'.join(part[3]))

  below = is_platform ? [gl_dep] : []
  foreach need : part[3]
    below += get_variable(need + '_for_users')
  endforeach
  for_users = declare_dependency(
    link_with: part[2],
    dependencies: below + [glm, threads],
    include_directories: public_headers,
    compile_args: user_arguments,
  )
  set_variable(name + '_for_users', for_users)
  meson.override_dependency(package, for_users)
endforeach

cmake_facts = {
  'INCLUDEDIR': '../..' / up_from['libdir'] / get_option('includedir'),
  'OPTIONS': ';'.join(user_arguments),
  'PARTS': '\n'.join(cmake_parts),
  'VERSION': meson.project_version(),
}
foreach file : ['troupe-config.cmake', 'troupe-config-version.cmake']
  configure_file(
    input: file + '.in',
    output: file,
    configuration: cmake_facts,
    format: 'cmake@',
    install_dir: get_option('libdir') / 'cmake/troupe',
  )
endforeach

data_folder = get_option('datadir') / 'troupe'
install_subdir(meson.project_source_root() / 'include/troupe', install_dir: get_option('includedir'))
install_subdir(
  meson.project_source_root() / 'scenes',
  install_dir: data_folder,
  exclude_files: ['animation/make_stalk.py', 'open_world.save', 'sounds/make_sounds.py'],
)
install_subdir(meson.project_source_root() / 'docs', install_dir: data_folder)
# The command finds the samples through this link, wherever libdir and datadir are.
install_symlink(
  'scenes',
  pointing_to: '..' / up_from['libdir'] / data_folder / 'scenes',
  install_dir: get_option('libdir') / 'troupe',
)

schema = custom_target(
  output: 'troupe.schema.json',
  command: [troupe_command, 'schema'],
  env: {'TROUPE_MODULE_PATH': ''},
  depends: own_modules,
  capture: true,
  install: true,
  install_dir: data_folder,
)

all_installed = [module_names, schema] + user_libraries
all_installed += has_import ? [animation_driver, graphics_driver, importer, physics_driver] : []
all_installed += has_editor ? editor_module : []
