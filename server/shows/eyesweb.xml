<?xml version="1.0" encoding="UTF-8"?>
<!-- EyesWeb, directly or through flosc. Keep the source that you use, and delete the other.

     An EyesWeb patch chooses its own addresses and units. These assume 40 x y pairs in one message, in the
     pixels of a 320x240 camera. If yours differs, `scoot status` shows what arrives and the <map> for it. -->
<show version="1">
  <stage width="1440" height="1080"/>

  <!-- If EyesWeb is on another machine, take the comment marks off this line. -->
  <!-- <listen address="0.0.0.0"/> -->

  <!-- Directly: aim the patch's OSC block at UDP port 9999.
       EyesWeb goes on sending a lost point's last value, so 15 identical samples hide a node. -->
  <source name="eyesweb" port="9999" repeats="15">
    <map address="/points" args="x y ..."/>
    <!-- Other layouts:
         <map address="/points" args="x... y..."/>    all the x, then all the y
         <map address="/node" args="id x y"/>         the slot as an argument
         <map address="/node/{id}" args="x y"/>       the slot in the address
         <map address="/x{id}" args="x"/> and <map address="/y{id}" args="y"/> -->
    <range x="320 0" y="0 240"/>   <!-- the camera faces the visitors, so mirror it -->
  </source>

  <!-- Through flosc, which is a server: start `java Gateway 9998 3000`, and aim the patch at port 9998. -->
  <source name="flosc" connect="127.0.0.1:3000" repeats="15">
    <map address="/points" args="x y ..."/>
    <range x="320 0" y="0 240"/>
  </source>

  <!-- Events for sound. events.pd, beside this file, prints them in Pure Data. -->
  <zone name="centre" points="520,340 920,340 920,740 520,740"/>
  <send to="127.0.0.1:9000"/>

  <scene name="tiles" background="#070818">
    <halos/>
    <tiles/>
  </scene>
</show>
