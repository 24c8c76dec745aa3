<!-- A floor of water, with koi and lilies. -->
<show>
  <scene name="pond" background="#052c38">
    <!-- Layers lie in this order, so the water bends the fish and not the lilies. -->
    <script name="koi" file="koi.lua" fish="18"/>
    <ripples palette="#010c28b0 #03244c58 #05406414 #58dcf078 #ffffff" damping="0.9" bend="60" rain="0.15"/>
    <script name="lilies" file="lilies.lua"/>
  </scene>

  <!-- In an empty room, two ghosts wade through it. -->
  <idle ghosts="2"/>
</show>
