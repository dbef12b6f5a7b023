# troupe.pc, which `meson devenv` puts on pkg-config's path. The libraries are given as text. As
# targets they would show users the private headers, and those that others link would be left out.
fs = import('fs')

user_libraries = [app_lib, assets_lib, core_lib, scene_lib, spatial_lib, stock_lib, visuals_lib]
user_libraries += [xr_lib] + stock_family_libs

library_names = []
library_folders = []
foreach library : user_libraries
  folder = fs.parent(library.full_path()).replace(' ', '\\ ')
  library_names += '-l' + library.name()
  library_folders += ['-L' + folder, '-Wl,-rpath,' + folder]
endforeach

import('pkgconfig').generate(
  name: 'troupe',
  description: 'A framework for interactive 3D and XR worlds',
  requires: glm,
  libraries: ['${folders}'] + library_names,
  extra_cflags: ['-std=c++20', '-ffp-contract=off', '-I${headers}'],
  variables: {'folders': '-L${libdir}', 'headers': '${includedir}'},
  uninstalled_variables: {'headers': '${srcdir}/include'},
  unescaped_uninstalled_variables: {'folders': ' '.join(library_folders)},
)

# What ships in a module has a file of its own.
module_libraries = has_physics ? [[physics_lib, 'Shapes, bodies and joints for Troupe']] : []
module_libraries += has_net ? [[net_lib, 'Shared worlds for Troupe']] : []
foreach entry : module_libraries
  folder = fs.parent(entry[0].full_path()).replace(' ', '\\ ')
  import('pkgconfig').generate(
    name: entry[0].name(),
    description: entry[1],
    requires: 'troupe',
    libraries: ['${folders}', '-l' + entry[0].name()],
    variables: {'folders': '-L${libdir}'},
    unescaped_uninstalled_variables: {'folders': '-L@0@ -Wl,-rpath,@0@'.format(folder)},
  )
endforeach
