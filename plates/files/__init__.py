"""Reading and writing files safely, for levels and logs alike."""
