<!-- A floor of water, with koi and lilies, for two projectors and a lidar. -->
<show>
  <!-- Put the lidar at the floor's edge, at the height of a shin. Place it in the console's Calibrate view. -->
  <!-- <source name="floor" lidar="rplidar:/dev/ttyUSB0"><place at="960 1080" span="6"/></source> -->

  <!-- The two pictures overlap by 256 px, and fade into each other there. Each has a renderer of its own. -->
  <screen name="left" region="0 0 1088 1080" blend="0 0 256 0"/>
  <screen name="right" region="832 0 1088 1080" blend="256 0 0 0"/>

  <scene name="pond" background="#052c38">
    <!-- Layers lie in this order, so the water bends the fish and not the lilies. -->
    <script name="koi" file="koi.lua" fish="18"/>
    <ripples palette="#010c28b0 #03244c58 #05406414 #58dcf078 #ffffff" damping="0.9" bend="60" rain="0.15"/>
    <script name="lilies" file="lilies.lua"/>
  </scene>

  <!-- In an empty room, two ghosts wade through it. -->
  <idle ghosts="2"/>
</show>
