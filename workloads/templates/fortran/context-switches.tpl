== parallel-inner-loop
flags: -fopenmp
threads: 2
env: OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive
M: 100..300
also: scalar-loop
--
real(dp) :: a(${M},${M})
contains
subroutine setup
  call random_number(a)
end subroutine
integer(i8) function step()
  integer :: i, j
  <<<:::!$omp parallel do>>>
  do j=1,${M}
    <<<!$omp parallel do:::>>>
    do i=1,${M}
      a(i,j) = sqrt(a(i,j)+1)
    end do
  end do
  step = bits(a(seven,1))
end function
