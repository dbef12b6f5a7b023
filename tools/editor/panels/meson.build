editor_panel_sources = files(
  'asset_browser.cpp',
  'diagram_editor.cpp',
  'field_controls.cpp',
  'field_table.cpp',
  'graph_canvas.cpp',
  'graph_panel.cpp',
  'inspector.cpp',
  'links_section.cpp',
  'panels.cpp',
  'tree_panel.cpp',
  'workbench.cpp',
)
