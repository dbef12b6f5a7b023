editor_panel_sources = files('panels.cpp')
