<?xml version="1.0" encoding="UTF-8"?>
<!-- A floor, projected from above, with a tracker in the ceiling. Try it:
     tools/run server/shows/floor.xml -->
<show version="1">
  <stage width="1600" height="1200"/>

  <!-- Move on after two minutes, or sooner when thirty people have crossed. -->
  <playlist seconds="120" fade="5">
    <play scene="pond" visitors="30"/>
    <play scene="marbles" visitors="30"/>
  </playlist>
  <idle after="45" ghosts="3"/>

  <!-- Layers stack from the back: light under the feet, a bed of pebbles, and fish that come to look. -->
  <scene name="pond" background="#02100f">
    <halos palette="#35e0b048 #58b8ff48" size="340" core="0"/>
    <flinch count="3200" size="15" palette="#12443f #1f8f7a #b8f0c8" force="500"/>
    <swarm count="2500" size="11" mode="pull" force="160" range="260" current="70" life="20"
           palette="#ff6a3d #ffb347 #fff3d6" hot="220" streak="0.3"/>
  </scene>

  <scene name="marbles" background="#120a08">
    <halos palette="#ffb06050" size="300"/>
    <tiles columns="64" gap="0.1" opacity="0.45" force="200" palette="#2a1410 #6a2c1c #b5652e #3a1c2c"/>
    <wells count="48" size="64" palette="#f7ead0 #5fd0c0 #ff6b57"/>
  </scene>
</show>
