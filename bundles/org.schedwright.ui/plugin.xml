<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product name="Schedwright" application="org.eclipse.e4.ui.workbench.swt.E4Application">
      <property name="appName" value="Schedwright"/>
      <property name="applicationXMI" value="org.schedwright.ui/Application.e4xmi"/>
      <property name="lifeCycleURI" value="bundleclass://org.schedwright.ui/org.schedwright.ui.internal.LifeCycle"/>
      <property name="cssTheme" value="org.schedwright.ui.theme.light"/>
    </product>
  </extension>
  <extension point="org.eclipse.e4.ui.css.swt.theme">
    <theme id="org.schedwright.ui.theme.light" label="Light" basestylesheeturi="css/light.css"/>
  </extension>
</plugin>
