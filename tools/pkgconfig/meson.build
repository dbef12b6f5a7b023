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

if has_physics
  physics_folder = fs.parent(physics_lib.full_path()).replace(' ', '\\ ')
  import('pkgconfig').generate(
    name: 'troupe-physics',
    description: 'Shapes, bodies and joints for Troupe',
    requires: 'troupe',
    libraries: ['${folders}', '-l' + physics_lib.name()],
    variables: {'folders': '-L${libdir}'},
    unescaped_uninstalled_variables: {'folders': '-L@0@ -Wl,-rpath,@0@'.format(physics_folder)},
  )
endif
