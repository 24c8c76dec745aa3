<?xml version="1.0" encoding="UTF-8"?>
<!-- A million particles, folded like silk. It needs a GPU. Try it:
     tools/run server/shows/silk.xml -->
<show version="1">
  <idle after="20" ghosts="3"/>

  <!-- Each particle is faint, never dies, and is tied to its place by a weak spring. So together they are one sheet,
       which the current and the visitors fold, and the light is where it lies thick. -->
  <scene name="silk" background="#010108">
    <swarm count="1000000" size="2.4" opacity="0.5" streak="0.05" life="0" spring="0.55" current="130" force="160"
           hot="160" palette="#3018c0 #2060ff #20c0ff #ffd080 #ff6030"/>
    <bloom strength="0.9"/>
  </scene>
</show>
