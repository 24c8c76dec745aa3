<!-- A floor of water, with koi and lilies, for two projectors and a lidar. -->
<show>
  <stage width="1920" height="1904"/>

  <!-- Put the lidar at the floor's edge, at the height of a shin. Place it in the console's Calibrate view. -->
  <!-- <source name="floor" lidar="rplidar:/dev/ttyUSB0"><place at="960 1904" span="6"/></source> -->

  <!-- Two pictures of 1920x1080 overlap by 256 px, and fade into each other there. Each has its own renderer. -->
  <screen name="far" region="0 0 1920 1080" blend="0 0 0 256"/>
  <screen name="near" region="0 824 1920 1080" blend="0 256 0 0"/>

  <scene name="pond" background="#052c38">
    <!-- Layers lie in this order, so the water bends the fish and not the lilies. -->
    <script name="koi" file="koi.lua" fish="22"/>
    <ripples palette="#010c28b0 #03244c58 #05406414 #58dcf078 #ffffff" damping="0.9" bend="60" rain="0.15"/>
    <script name="lilies" file="lilies.lua"/>
  </scene>

  <!-- In an empty room, two ghosts wade through it. -->
  <idle ghosts="2"/>
</show>
