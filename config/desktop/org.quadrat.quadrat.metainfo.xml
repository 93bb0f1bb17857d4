<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.quadrat.quadrat</id>
  <name>quadrat</name>
  <summary>Fast GPU terminal emulator</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT OR Apache-2.0</project_license>
  <description>
    <p>
      A terminal emulator for X11 and Wayland that draws every frame with one instanced OpenGL call.
      It has tabs and splits, search, ligatures, colour emoji and images, and needs no configuration.
    </p>
  </description>
  <launchable type="desktop-id">quadrat.desktop</launchable>
  <provides>
    <binary>quadrat</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
