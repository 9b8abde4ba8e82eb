<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.schedwright.runtime.feature" label="Schedwright runtime" version="1.0.0.qualifier">
  <plugin id="org.apache.felix.scr" version="0.0.0"/>
  <plugin id="org.eclipse.core.runtime" version="0.0.0"/>
  <plugin id="org.eclipse.e4.core.di.extensions.supplier" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.swt.gtk" version="0.0.0" ws="gtk"/>
  <plugin id="org.eclipse.e4.ui.workbench.addons.swt" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.workbench.renderers.swt" version="0.0.0"/>
  <plugin id="org.eclipse.e4.ui.workbench.renderers.swt.cocoa" version="0.0.0" ws="cocoa"/>
  <plugin id="org.eclipse.e4.ui.workbench.swt" version="0.0.0"/>
  <plugin id="org.eclipse.emf.databinding" version="0.0.0"/>
  <plugin id="org.eclipse.emf.ecore.change" version="0.0.0"/>
  <plugin id="org.eclipse.emf.ecore.xmi" version="0.0.0"/>
  <plugin id="org.eclipse.emf.edit" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.event" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.launcher" version="0.0.0"/>
  <plugin id="org.eclipse.equinox.simpleconfigurator" version="0.0.0"/>
  <plugin id="org.eclipse.osgi" version="0.0.0"/>
  <plugin id="org.eclipse.swt.svg" version="0.0.0"/>
  <!-- Nothing below is pulled in by a mandatory requirement: without it the build passes and the product dies. -->
  <plugin id="com.fasterxml.aalto-xml" version="0.0.0"/>
  <plugin id="com.github.rzymek.opczip" version="0.0.0"/>
  <plugin id="org.apache.commons.commons-codec" version="0.0.0"/>
  <plugin id="org.apache.commons.lang3" version="0.0.0"/>
  <plugin id="org.atteo.evo-inflector" version="0.0.0"/>
  <plugin id="org.apache.batik.constants" version="0.0.0"/>
  <plugin id="org.apache.batik.i18n" version="0.0.0"/>
  <plugin id="org.apache.batik.util" version="0.0.0"/>
  <plugin id="org.eclipse.swt.gtk.linux.x86_64" version="0.0.0" os="linux" ws="gtk" arch="x86_64"/>
  <plugin id="org.eclipse.swt.win32.win32.x86_64" version="0.0.0" os="win32" ws="win32" arch="x86_64"/>
  <plugin id="org.eclipse.swt.cocoa.macosx.x86_64" version="0.0.0" os="macosx" ws="cocoa" arch="x86_64"/>
  <plugin id="org.eclipse.swt.cocoa.macosx.aarch64" version="0.0.0" os="macosx" ws="cocoa" arch="aarch64"/>
</feature>
